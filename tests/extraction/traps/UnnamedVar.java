import java.util.*;
public class UnnamedVar {
    static void a(List<String> l) {
// <<<
        int _ = l.size(); for (String _ : l) p(1); var _ = l.isEmpty();
// >>>
        int _ = 3; }
    public static void main(String[] args) throws Exception { a(List.of("a")); }
    static void p(Object o) { System.out.println(o); }
}
