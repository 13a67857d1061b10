"""The pointer network: which span of a method would its developer extract? See CARD.md."""
