class Left {
    void hasAnElse(boolean a, boolean b) {
        if (a) {
            if (b) {
                System.out.println(1);
            }
        } else {
            System.out.println(2);
        }
    }

    void unwieldy(boolean a, boolean b, boolean c, boolean d, boolean e) {
        if (a && b && c) {
            if (d || e) {
                System.out.println(1);
            }
        }
    }

    void assigns(String name, int at) {
        if (name != null) {
            if ((at = name.indexOf('.')) > 0) {
                System.out.println(at);
            }
        }
    }

    void commentHasNoPlace(boolean a, boolean b) {
        if (a) {
            if (b) {
                System.out.println(1);
            }
            // Otherwise wait.
        }
    }
}
