import java.util.*;
import java.util.function.*;
public class DeprecatedLater {
    @SuppressWarnings("deprecation") public static void main(String[] args) throws Exception {
        p(0);
// <<<
        p(new Locale("en"));
        p(1);
// >>>
            }
    static void p(Object o) { System.out.println(o); }
}
