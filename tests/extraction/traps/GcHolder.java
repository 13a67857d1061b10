public class GcHolder {
    static void a() throws Exception {
// <<<
        Object big = new Object(); java.lang.ref.WeakReference<Object> w = new java.lang.ref.WeakReference<>(big); p(1);
// >>>
        p(big != null); big = null; System.gc(); p(w.get() == null); }
    record Z() {}
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
