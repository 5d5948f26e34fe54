"""The rules modules. None imports another: they meet in the nouns of play/."""
