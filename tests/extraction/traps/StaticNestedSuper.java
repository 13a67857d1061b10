public class StaticNestedSuper {
    void a() { Runnable r = () -> {
// <<<
        new Runnable() { public void run() { p(StaticNestedSuper.super.equals(null)); } }.run(); p(1);
// >>>
        }; r.run(); }
    public static void main(String[] args) throws Exception { new StaticNestedSuper().a(); }
    static void p(Object o) { System.out.println(o); }
}
