import java.util.function.*;
public class SuppressOverloads {
    @SuppressWarnings("overloads")
    static void a() {
// <<<
        class K { void f(Consumer<Integer> c) { } void f(IntConsumer c) { } } p(new K() != null);
// >>>
        }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
