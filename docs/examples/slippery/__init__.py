VARIANT_OF = "gearit"
TITLE = "Slippery"
ID = "GearIt with a drop of 2, the Glovebox example"
PITCH = "Lines drop by only 2"
