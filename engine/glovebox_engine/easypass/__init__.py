"""EasyPass, from the Ludosoup blog: steer shared cars through traffic and drive the red ones off."""
