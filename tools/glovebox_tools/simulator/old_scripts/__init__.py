"""All that is known of earlier releases' menus and controls, so that their scripts keep their meaning.

The firmware knows nothing of this. Each version states the rows that its menus had, and today's menus are
laid out that way while its script runs. A row that is added to the firmware needs no change here. One that
is renamed or removed does, and the frozen scripts in the tests will say so.
"""
