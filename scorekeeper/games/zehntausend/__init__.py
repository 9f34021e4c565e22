"""Zehntausend (Farkle): throw dice, set some aside, and bank before a throw scores nothing."""
