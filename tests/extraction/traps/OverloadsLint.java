import java.util.function.*;
public class OverloadsLint {
    static void piece(Consumer<Integer> c) { c.accept(1); }
    static void a(IntConsumer c) {
// <<<
        c.accept(2); p(1);
// >>>
        }
    public static void main(String[] args) throws Exception { a(i -> p(i)); }
    static void p(Object o) { System.out.println(o); }
}
