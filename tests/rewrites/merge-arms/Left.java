class Left {
    void bothMayRun(boolean a, boolean b) {
        if (a) System.out.println();
        if (b) System.out.println();
    }

    void bindings(Object one, Object other) {
        if (one instanceof String text) {
            System.out.println(text);
        } else if (other instanceof String text) {
            System.out.println(text);
        }
    }

    void differentReasons(boolean a, boolean b) {
        if (a) {
            return; // done already
        }
        if (b) {
            return; // not our job
        }
    }

    void tooManyToMergeThemAll(int a, int b, int c, int d, int e) {
        if (a < 0) return;
        if (b < 0) return;
        if (c < 0) return;
        if (d < 0) return;
        if (e < 0) return;
    }

    Object twoClasses(boolean a, boolean b) {
        if (a) {
            return new Object() {};
        }
        if (b) {
            return new Object() {};
        }
        return null;
    }
}
