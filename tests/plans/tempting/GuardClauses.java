import java.util.*;
// Kind: guard clauses / merged ifs were the fix; no new method is needed.
// Good developer: if (user == null || !user.active || user.email == null) return;  then one flat loop with `continue`.
class GuardClauses {
    static class User { boolean active; String email; List<String> topics; }

    void notifyUser(User user, Set<String> muted, List<String> outbox) {
        if (user != null) {
            if (user.active) {
                if (user.email != null) {
                    for (String topic : user.topics) {
                        if (!muted.contains(topic)) {
                            if (!topic.isEmpty()) {
                                outbox.add(user.email + ":" + topic);
                            }
                        }
                    }
                }
            }
        }
    }
}
