import java.util.*;
public class RawArrayNew {
    @SuppressWarnings({"unchecked", "rawtypes"})
    static void a() {
// <<<
        List<String>[] f = new List[1]; p(f.length);
// >>>
        }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
