import java.util.*;
import java.util.function.*;
public class RawMethodRef {
    @SuppressWarnings({"rawtypes", "unchecked"}) static void a() {
// <<<
        Supplier<List<String>> s = RawMethodRefLibrary::raw; p(s.get());
// >>>
        }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
