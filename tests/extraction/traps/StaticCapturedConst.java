public class StaticCapturedConst {
    static void a() { final int k = 3; new Object() { void f() { Runnable r = () -> {
// <<<
        p(k); p(1);
// >>>
        }; r.run(); } }.f(); }
    public static void main(String[] args) throws Exception { a(); }
    record Java16() {}
    static void p(Object o) { System.out.println(o); }
}
