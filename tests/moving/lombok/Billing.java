package billing;

import java.time.Clock;
import java.util.List;
import lombok.RequiredArgsConstructor;
import lombok.extern.java.Log;

// Move to Reminders: remind, outbox
@Log
@RequiredArgsConstructor
public class Billing {
    private final Clock clock;
    private final List<String> outbox;

    public long bill() {
        return clock.millis();
    }

    public void remind(String customer) {
        log.fine(customer);
        outbox.add(customer + clock.millis());
    }
}
