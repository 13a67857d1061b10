import java.util.*;
import java.util.function.*;
public class UncheckedMethodRef {
    @SuppressWarnings({"unchecked"})
    static void a() {
// <<<
        Function<Integer, List<String>[]> f = List[]::new; p(f.apply(1).length);
// >>>
        }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
