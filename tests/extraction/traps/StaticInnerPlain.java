public class StaticInnerPlain {
    class In { }
    void a() { Runnable r = () -> {
// <<<
        Object s = new In(); p(s != null);
// >>>
        }; r.run(); }
    public static void main(String[] args) throws Exception { new StaticInnerPlain().a(); }
    static void p(Object o) { System.out.println(o); }
}
