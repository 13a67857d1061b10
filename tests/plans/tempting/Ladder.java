// Kind: a table written as a ternary / else-if ladder: a switch is the fix. Cleave gives up.
// Good developer: switch (unit) { case "ms": return 1; … }
class Ladder {
    long millis(String unit) {
        return "ms".equals(unit) ? 1L
            : "s".equals(unit) ? 1_000L
            : "min".equals(unit) ? 60_000L
            : "h".equals(unit) ? 3_600_000L
            : "d".equals(unit) ? 86_400_000L
            : "w".equals(unit) ? 604_800_000L
            : -1L;
    }
}
