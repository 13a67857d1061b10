public class StaticOuterMethodT {
    static <T> void a(T t) { new Object() { void f(T u) { Runnable r = () -> {
// <<<
        T v = u; p(v);
// >>>
        }; r.run(); } }.f(t); }
    public static void main(String[] args) throws Exception { a(1); }
    record Java16() {}
    static void p(Object o) { System.out.println(o); }
}
