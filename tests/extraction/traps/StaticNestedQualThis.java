public class StaticNestedQualThis {
    void a() { Runnable r = () -> {
// <<<
        new Runnable() { public void run() { p(StaticNestedQualThis.this != null); } }.run(); p(1);
// >>>
        }; r.run(); }
    public static void main(String[] args) throws Exception { new StaticNestedQualThis().a(); }
    static void p(Object o) { System.out.println(o); }
}
