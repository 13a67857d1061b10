class SelectedTextBlock {
    void show(boolean loud) {
        int unused;
        for (int i = 0; i < 2; i++) {
            // <<<
            // This comment was selected too.
            unused = i;
            System.out.println("""
                indented
                  more
                """);
            System.out.println("""
flush left
                """ + loud);
            // >>>
        }
    }
}
