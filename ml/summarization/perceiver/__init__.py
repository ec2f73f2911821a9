"""MetaSumPerceiver (Chen, section 3.1): a summariser that is trained to keep what settles a claim."""
