public class DupLocalClassStatic {
    static void a() {
// <<<
        class K { static int n; } p(++K.n);
// >>>
        }
    static void b() { class K { static int n; } p(++K.n); }
    public static void main(String[] args) throws Exception { a(); b(); }
    record Java16() {}
    static void p(Object o) { System.out.println(o); }
}
// +++
