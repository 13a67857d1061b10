class Handled {
    void show(String[] words, StringBuilder shown) {
        for (String word : words) {
            // <<<
            if (word.startsWith("-")) {
                shown.append("option");
                continue;
            }
            // >>>
            shown.append(word);
        }
    }
}
