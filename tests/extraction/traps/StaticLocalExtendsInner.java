public class StaticLocalExtendsInner {
    class In { }
    void a() { Runnable r = () -> {
// <<<
        class L extends In { } p(new L() != null);
// >>>
        }; r.run(); }
    public static void main(String[] args) throws Exception { new StaticLocalExtendsInner().a(); }
    static void p(Object o) { System.out.println(o); }
}
