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

        Path backups = folder.resolve("backups").resolve(LocalDate.now(clock).toString());
        Files.createDirectories(backups);
        for (Path old : list(folder)) {
            if (Files.isRegularFile(old, LinkOption.NOFOLLOW_LINKS) && Files.size(old) > 0) {
                Path backup = backups.resolve(old.getFileName() + ".bak");
                Files.move(old, backup, StandardCopyOption.REPLACE_EXISTING);
            }
        }

        Message message = mailer.newMessage(sender.address(), Priority.LOW);
        message.setSubject(String.format(locale, "Revenue: %,d", revenue));
        for (User user : subscribers) {
            if (user.wantsMail() && user.roles().contains(Role.MANAGER) && !user.isLocked()) {
                message.addRecipient(RecipientType.BCC, user.address(), user.fullName());
            }
        }
        message.setReplyTo(sender.address());
        message.setHeader("Auto-Submitted", "auto-generated");
        mailer.send(message, Duration.ofSeconds(30), RetryPolicy.times(3));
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
