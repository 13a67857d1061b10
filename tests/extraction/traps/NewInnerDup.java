public class NewInnerDup {
    class In { }
    void a() {
// <<<
        p(new In() != null); p(1);
// >>>
        }
    void b() { Runnable r = () -> { p(new In() != null); p(1); }; r.run(); }
    public static void main(String[] args) throws Exception { new NewInnerDup().a(); new NewInnerDup().b(); }
    static void p(Object o) { System.out.println(o); }
}
// +++
