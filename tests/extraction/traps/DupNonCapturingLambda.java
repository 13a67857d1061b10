import java.util.*;
public class DupNonCapturingLambda {
    static Runnable a() {
// <<<
        p("x"); return () -> p("y");
// >>>
        }
    static Runnable b() { p("x"); return () -> p("y"); }
    public static void main(String[] args) throws Exception { Set<Runnable> s = new HashSet<>(); s.add(a()); s.add(b()); p(s.size()); }
    static void p(Object o) { System.out.println(o); }
}
// +++
