class Statement {
    String print(Customer customer, List<Order> orders) {
        StringBuilder text = new StringBuilder();
        text.append("Statement for ").append(customer.name());

        // Add up what is owed.
        long total = 0;
        for (Order order : orders) {
            if (order.isPaid()) {
                continue;
            }
            total += order.price() * order.quantity();
        }

        text.append("Total: ").append(total);
        if (total > LIMIT) {
            Reminder reminder = new Reminder(customer);
            reminder.setAmount(total);
            reminder.setDue(today().plusDays(14));
            mailer.send(reminder);
        }
        return text.toString();
    }
}
