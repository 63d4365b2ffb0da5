"""The generators behind `glovebox kit`: diagrams, paper templates and the case."""
