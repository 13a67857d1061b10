class Left {
    String text;

    void doesNotLeave(boolean a) {
        if (a) {
            System.out.println(1);
        } else {
            System.out.println(2);
        }
    }

    void laterCaseUsesTheField(int kind, boolean a) {
        switch (kind) {
            case 0:
                if (a) {
                    return;
                } else {
                    String text = "local";
                    System.out.println(text);
                }
                break;
            default:
                text = "field";
        }
    }

    void bindingWouldHideTheField(Object value, boolean a) {
        if (a) {
            return;
        } else {
            if (!(value instanceof String text)) return;
            System.out.println(text);
        }
        System.out.println(text);
    }

    void lombokWouldCloseLater(boolean a) throws Exception {
        if (a) {
            return;
        } else {
            @lombok.Cleanup java.io.Reader reader = new java.io.StringReader("");
            reader.read();
        }
        System.out.println("closed");
    }

    int ab;

    void aNameHoldsAnInvisibleLetter(boolean a) {
        if (a) {
            return;
        } else {
            int ab = 1;
            System.out.println(ab);
        }
        System.out.println(a‌b);
    }
}
