"""Bots that play one side of a fight, each by a named policy."""

POLICIES = {
    "plain": "Only attacks, and gets back on its feet. It spends nothing.",
    "sensible": "Spends points and dice where they are likely to matter, shakes off stuns, counters, "
    "aborts to a Dodge when hurt, and recovers when low on END.",
    "reckless": "Uses extra effort, spends on the first roll that goes wrong, and burns STUN for END.",
    "guarded": "As plain, but raises a Dodge each turn in phase-turns, and elsewhere readies a counter.",
}
