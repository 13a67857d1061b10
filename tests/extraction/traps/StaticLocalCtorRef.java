import java.util.function.*;
public class StaticLocalCtorRef {
    static void a(int k) { class L { int g() { return k; } } new Object() { void f() { Runnable r = () -> {
// <<<
        Supplier<L> s = L::new; p(s.get().g());
// >>>
        }; r.run(); } }.f(); }
    public static void main(String[] args) throws Exception { a(1); }
    record Java16() {}
    static void p(Object o) { System.out.println(o); }
}
