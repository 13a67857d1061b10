public class StaticAnonInner {
    class In { }
    void a() { Runnable r = () -> {
// <<<
        Object s = new In() { }; p(s != null);
// >>>
        }; r.run(); }
    public static void main(String[] args) throws Exception { new StaticAnonInner().a(); }
    static void p(Object o) { System.out.println(o); }
}
