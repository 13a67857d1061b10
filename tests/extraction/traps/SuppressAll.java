import java.util.*;
public class SuppressAll {
    @SuppressWarnings({"all", "unchecked"})
    static void a(Object o) {
// <<<
        List<String> l = (List<String>) o; p(l);
// >>>
        }
    public static void main(String[] args) throws Exception { a(List.of()); }
    static void p(Object o) { System.out.println(o); }
}
