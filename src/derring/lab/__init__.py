"""The lab: answers to designers' questions, from the same rules that the table plays by."""
