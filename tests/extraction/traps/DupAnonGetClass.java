public class DupAnonGetClass {
    static Object a() {
// <<<
        Object o = new Object() { }; p(1);
// >>>
        return o; }
    static Object b() { Object o = new Object() { }; p(1); return o; }
    public static void main(String[] args) throws Exception { p(a().getClass() == b().getClass()); }
    static void p(Object o) { System.out.println(o); }
}
// +++
