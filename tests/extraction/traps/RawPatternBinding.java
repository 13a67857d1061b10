import java.util.*;
public class RawPatternBinding {
    @SuppressWarnings("rawtypes") static void a(Object o) {
// <<<
        if (o instanceof List l) p(l.size()); p(1);
// >>>
        }
    public static void main(String[] args) throws Exception { a(List.of()); }
    static void p(Object o) { System.out.println(o); }
}
