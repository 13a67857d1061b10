"""The fixed parts of a generated program."""

FRAME = """import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.*;

class %(name)s {
    record Point(int x, int y) {}
    interface Subject { Object run(int a, int b) throws IOException; }
    static final StringBuilder LOG = new StringBuilder();
    static int ticks;

    static int log(Object value) { LOG.append(value).append(' '); return ++ticks; }
    static int risky(int n) {
        if (n %% 9 == 3) throw new IllegalStateException("" + n);
        return n + 1;
    }
    static int checked(int n) throws IOException {
        if (n %% 13 == 4) throw new IOException("" + n);
        return n;
    }
    static Object thing(int n) { return n %% 3 == 0 ? "s" : n %% 3 == 1 ? n : new Point(n, -n); }
    static java.io.Closeable resource(int n) { return () -> log("close" + checked(n)); }

%(support)s%(methods)s
    public static void main(String[] arguments) {
        for (Subject subject : List.<Subject>of(%(subjects)s)) {
            for (int input = 0; input < 60; input++) {
                ticks = 0;
                try {
                    log(subject.run(input %% 11 - 2, input / 3));
                } catch (IOException | RuntimeException e) {
                    log(e);
                }
            }
            System.out.println(LOG);
            LOG.setLength(0);
        }
    }
}
"""
"""Calls each subject on 60 inputs, and prints all that was logged."""

SUPPORT = """static int saw(String method, Object... values) {
    return log(method + java.util.Arrays.deepToString(values));
}
static int pick(char x) { return saw("char", x); }
static int pick(short x) { return saw("short", x); }
static int pick(int x) { return saw("int", x); }
static int pick(long x) { return saw("long", x); }
static int pick(double x) { return saw("double", x); }
static int pick(Integer x) { return saw("Integer", x); }
static int pick(Number x) { return saw("Number", x); }
static int pick(String x) { return saw("String", x); }
static int pick(CharSequence x) { return saw("CharSequence", x); }
static int pick(Iterable<?> x) { return saw("Iterable", x); }
static int pick(List<?> x) { return saw("List", x); }
static int pick(Object x) { return saw("Object", x); }
static int pair(int x, long y) { return saw("int,long", x, y); }
static int pair(long x, long y) { return saw("long,long", x, y); }
static int pair(Object... all) { return saw("Object...", all); }
interface Narrow { byte get(); }
interface Wide { long get(); }
static int supply(Narrow f) { return saw("Narrow", f.get()); }
static int supply(Wide f) { return saw("Wide", f.get()); }

record Box<N extends Number>(N get) { void each(Consumer<N> action) { action.accept(get); } }
static <E> E same(E value) { return value; }
static <E> List<E> twice(List<E> list) { return List.of(list.get(0), list.get(0)); }
@SuppressWarnings("unchecked") static <E> E any(Object value) { return (E) value; }

record Größe(int maß) {}
static class Überlauf extends IOException { Überlauf(int n) { super("ü" + n); } }
static Größe 測る(int n) throws Überlauf {
    if (n % 7 == 5) throw new Überlauf(n);
    return new Größe(n);
}

interface Greeter {
    default int greet(int n) { return saw("Greeter.greet", n); }
    default int step(int n) { return saw("Greeter.step", n); }
}
interface Loud extends Greeter {
    default int greet(int n) { return saw("Loud.greet", Greeter.super.greet(n)); }
}
static class Base {
    protected int level = 1;
    public int step(int n) { return saw("Base.step", n, level); }
    public String toString() { return "Base" + level; }
}
abstract static class Counter extends Base {
    abstract int next(int n);
    public int step(int n) { return saw("Counter.step", n, level); }
}

"""
"""What the features use. Each method logs that it was the one called."""

HEIR = """class Heir %(inherits)s {
    Heir() { %(start)s }
    public int step(int n) { return %(name)s.saw("Heir.step", n); }
    public String toString() { return "Heir"; }
    Heir mix() {
        tally(); tally(score()); tally(score(1), score(1, 2)); tally(score(1, 2, 3), 2, 3);
        %(name)s.log(passes() & passes(1) & passes(1, 2) & passes(1, 2, 3));
        return this;
    }
}

interface Mixin {
    default void tally() { score(); }
    default void tally(int x) { score(x); }
    default void tally(int x, int y) { score(x, y); }
    default void tally(int x, int y, int z) { score(x, y, z); }
    default int score() { return score(0); }
    default int score(int x) { return score(x, 0); }
    default int score(int x, int y) { return score(x, y, 0); }
    default int score(int x, int y, int z) { return %(name)s.saw("score", x, y, z); }
    default boolean passes() { return passes(0); }
    default boolean passes(int x) { return passes(x, 0); }
    default boolean passes(int x, int y) { return passes(x, y, 0); }
    default boolean passes(int x, int y, int z) { return score(x, y, z) > 0; }
}
"""
"""A file with a subclass of the subjects' class, which inherits default methods from elsewhere."""

INHERITED_NAMES = {"void": "tally", "int": "score", "boolean": "passes"}
"""Those of the default methods, by their result type."""
