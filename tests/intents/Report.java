class Report {
    void publish(List<Order> orders, Path folder, Mailer mailer) throws IOException {
        long revenue = 0;
        for (Order order : orders) {
            if (order.isCancelled()) {
                continue;
            }
            long amount = order.price() * order.quantity();
            if (order.hasCoupon()) {
                amount -= order.coupon().discount();
            }
            revenue += amount;
        }

        Path backups = folder.resolve("backups");
        Files.createDirectories(backups);
        for (Path old : list(folder)) {
            if (Files.isRegularFile(old)) {
                Path backup = backups.resolve(old.getFileName());
                Files.move(old, backup);
            }
        }

        Message message = mailer.newMessage();
        message.setSubject("Revenue: " + revenue);
        for (User user : subscribers) {
            if (user.wantsMail()) {
                message.addRecipient(user.address());
            }
        }
        mailer.send(message);
    }

    void sort(int[] values) {
        for (int end = values.length; end > 1; end--) {
            for (int i = 1; i < end; i++) {
                if (values[i - 1] > values[i]) {
                    int larger = values[i - 1];
                    values[i - 1] = values[i];
                    values[i] = larger;
                }
            }
        }
    }
}
