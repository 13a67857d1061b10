public class DocAfterHost {
    static void a() {
// <<<
        p(1); p(2);
// >>>
        } /** @deprecated gone */
    @Deprecated static void b() { }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
