"""GearIt on the device."""
