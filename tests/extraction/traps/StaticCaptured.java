public class StaticCaptured {
    static void a(int k) { new Object() { void f() { Runnable r = () -> {
// <<<
        p(k); p(1);
// >>>
        }; r.run(); } }.f(); }
    public static void main(String[] args) throws Exception { a(1); }
    record Java16() {}
    static void p(Object o) { System.out.println(o); }
}
