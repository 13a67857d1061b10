public class DupAnonClass {
    static Object a() {
// <<<
        p("x"); return new Object() { static int n; public String toString() { return "" + ++n; } };
// >>>
        }
    static Object b() { p("x"); return new Object() { static int n; public String toString() { return "" + ++n; } }; }
    public static void main(String[] args) throws Exception { p(a()); p(b()); }
    record Java16() {}
    static void p(Object o) { System.out.println(o); }
}
// +++
