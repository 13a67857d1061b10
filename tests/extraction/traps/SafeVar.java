public class SafeVar {
    @SafeVarargs static <T> void a(T... xs) {
// <<<
        for (T x : xs) p(x); p(xs.length);
// >>>
        }
    public static void main(String[] args) throws Exception { a("a", "b"); }
    static void p(Object o) { System.out.println(o); }
}
