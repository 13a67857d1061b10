import java.util.ArrayList;
import java.util.List;

class Declarations {
    int count(String text) {
        int index, total, other;
        // <<<
        total = 0;
        List<Character> seen = new ArrayList<>();
        for (index = 0; index < text.length(); index++) {
            seen.add(text.charAt(index));
            total += index;
        }
        // >>>
        other = seen.size();
        return total + other;
    }
}
