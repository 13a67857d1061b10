public class StaticInheritedInner {
    static class B { class In { } }
    static class K extends B { void a() { Runnable r = () -> {
// <<<
        Object s = new In(); p(s != null);
// >>>
        }; r.run(); } }
    public static void main(String[] args) throws Exception { new K().a(); }
    static void p(Object o) { System.out.println(o); }
}
