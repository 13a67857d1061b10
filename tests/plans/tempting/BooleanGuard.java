import java.util.*;
// Kind: boolean-guard trick leaves `if (a) { if (!f()) return false; } return true;`
// Good developer: return doc.folder == null || isReadable(doc, user);
class BooleanGuard {
    static class Doc { String folder, owner; Set<String> readers; Doc parent; boolean locked; }

    boolean isVisible(Doc doc, String user) {
        if (doc == null) {
            return false;
        }
        if (doc.locked && !user.equals(doc.owner)) {
            return false;
        }
        if (doc.folder != null) {
            if (doc.folder.equals("trash")) {
                return false;
            }
            if (doc.folder.equals("private")) {
                if (doc.readers != null) {
                    if (!doc.readers.contains(user)) {
                        return false;
                    }
                } else if (doc.parent != null) {
                    if (!user.equals(doc.parent.owner)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
