"""EasyPass on the device."""
