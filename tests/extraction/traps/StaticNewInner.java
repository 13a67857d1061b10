import java.util.function.*;
public class StaticNewInner {
    class In { }
    void a() { Runnable r = () -> {
// <<<
        Supplier<In> s = In::new; p(s.get() != null);
// >>>
        }; r.run(); }
    public static void main(String[] args) throws Exception { new StaticNewInner().a(); }
    static void p(Object o) { System.out.println(o); }
}
