package org.example.library;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Writes the letters that ask members to bring books back. */
public class Reminders {
    private final Fines fines = new Fines();

    public String createLetter(Member member, List<Loan> loans, LocalDate today) {
        List<Loan> overdue = new ArrayList<>();
        List<Loan> dueSoon = new ArrayList<>();
        for (Loan loan : loans) {
            if (loan.isOverdue(today)) {
                overdue.add(loan);
            } else if (loan.isOverdue(today.plusDays(3))) {
                dueSoon.add(loan);
            }
        }
        overdue.sort(Comparator.comparing(Loan::dueDate));
        dueSoon.sort(Comparator.comparing(Loan::dueDate));

        StringBuilder letter = new StringBuilder();
        letter.append(member.getName()).append('\n');
        letter.append(member.getStreet()).append('\n');
        letter.append(member.getPostcode()).append(' ').append(member.getCity()).append("\n\n");
        letter.append(today).append("\n\n");
        letter.append("Dear ").append(member.getName()).append(",\n\n");

        if (!overdue.isEmpty()) {
            letter.append("These books are overdue:\n");
            for (Loan loan : overdue) {
                letter.append("  ").append(loan.book().title());
                letter.append(" by ").append(loan.book().author());
                letter.append(", ").append(loan.daysOverdue(today)).append(" days late\n");
            }
            letter.append('\n');
        }
        if (!dueSoon.isEmpty()) {
            letter.append("These books are due soon:\n");
            for (Loan loan : dueSoon) {
                letter.append("  ").append(loan.book().title());
                letter.append(", on ").append(loan.dueDate()).append('\n');
            }
            letter.append('\n');
        }

        long owed = fines.calculateFine(overdue, today);
        if (owed > 0) {
            letter.append("You owe ").append(Fines.formatAmount(owed)).append(".\n");
            letter.append("Please quote card ").append(member.getCardNumber());
            letter.append(" when you pay.\n\n");
        }
        letter.append("You can return books at the front desk:\n");
        letter.append("  Monday to Friday, 9:00 to 18:00\n");
        letter.append("  Saturday, 10:00 to 14:00\n");
        letter.append("At other times, use the box by the door.\n\n");
        letter.append("If you have returned them already, please ignore this letter.\n\n");
        letter.append("Kind regards,\n");
        letter.append("The library\n");
        return letter.toString();
    }
}
