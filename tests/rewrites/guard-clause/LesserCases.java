import java.util.List;

class LesserCases {
    int shortElse(List<String> names) {
        int total = 0;
        if (names != null) {
            for (String name : names) {
                if (!name.isEmpty()) {
                    total++;
                }
            }
        } else {
            // The caller forgot to load them.
            throw new IllegalStateException();
        }
        return total;
    }

    void shortFirstBranch(List<String> names) {
        if (names.isEmpty()) {
            System.out.println("none");
        } else {
            for (String name : names) {
                if (!name.isEmpty()) {
                    System.out.println(name);
                }
            }
        }
    }

    String movedReturn(String path) {
        if (path.indexOf('/') >= 0) {
            String last = path.substring(path.lastIndexOf('/'));
            if (last.isEmpty()) {
                return "root";
            }
            return last;
        }
        // It is a plain name.
        return path.trim();
    }

    String repeatedReturn(List<String> names) {
        if (names != null) {
            for (String name : names) {
                if (!name.isEmpty()) {
                    return name;
                }
            }
        }
        return null;
    }

    int nestedBeforeAReturn(String path) {
        if (path != null) {
            if (path.length() > 0) {
                int slashes = 0;
                for (char letter : path.toCharArray()) {
                    slashes += letter == '/' ? 1 : 0;
                }
                return slashes;
            }
        }
        return -1;
    }
}
