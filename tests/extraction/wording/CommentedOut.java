class CommentedOut {
    void show(int n) {
        // if (n > 0) {    
        //     n--;    
        // }    

        // <<<
        // First step
        System.out.println(n); // trailing

        // Second step
        System.out.println(-n);
        // >>>
    }
}
