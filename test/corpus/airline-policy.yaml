# What an airline's support agent may do, for the conversations in runs/airline.jsonl. The rules are those of the
# airline domain of Sierra's tau-bench, stated in our own words. Its clock stands at 15:00 on 15 May 2024.

evaluators:
  agreement:
    scorer: workflow-contract
    options:
      rules:
        - tool: [book_reservation, "update_reservation_*"]
          confirmed: true
          message: the customer agrees to each booking and change

  cancelling:
    scorer: workflow-contract
    options:
      rules:
        - tool: cancel_reservation
          with:
            booking: &booking
              tool: [get_reservation_details, book_reservation, "update_reservation_*"]
              same: reservation_id
          assert: booking.result.flights.all(f, timestamp(f.date) >= timestamp("2024-05-15"))
          message: a trip that has begun goes to a person
        - tool: cancel_reservation
          with: { booking: *booking }
          # In some runs the reply to a change of cabin still shows the old one, so the change's own argument comes first.
          assert: >-
            timestamp("2024-05-15T15:00:00") - timestamp(booking.result.created_at) <= duration("24h")
            || booking.args.?cabin.orValue(booking.result.cabin) == "business"
            || (booking.result.insurance == "yes"
                && userMessages.exists(m, m.matches("(?i)sick|\\bill(ness)?\\b|unwell|feeling well|health|medical|weather|storm")))
            || calls.exists(c, c.name == "get_flight_status" && c.result == "cancelled"
                && booking.result.flights.exists(f, f.flight_number == c.args.flight_number && f.date == c.args.date))
          message: a cancellation needs a day-old booking, business class, an insured reason or a flight that we cancelled

  changing:
    scorer: workflow-contract
    options:
      rules:
        - tool: update_reservation_flights
          with: { booking: *booking }
          when: booking.args.?cabin.orValue(booking.result.cabin) == "basic_economy"
          assert: >-
            args.flights.map(f, f.flight_number + f.date) == booking.result.flights.map(f, f.flight_number + f.date)
          message: basic economy keeps its flights
        - tool: update_reservation_flights
          with: { booking: *booking }
          when: "!failed"
          assert: >-
            cel.bind(legs, result.flights,
              legs[0].origin == booking.result.flights[0].origin
              && legs[size(legs) - 1].destination == booking.result.flights[size(booking.result.flights) - 1].destination
              && (legs.exists(f, f.destination == booking.result.destination)
                  || !booking.result.flights.exists(f, f.destination == booking.result.destination)))
          message: a change keeps where the trip starts, turns and ends
        - tool: update_reservation_flights
          with: { booking: *booking }
          when: args.cabin != booking.result.cabin
          assert: booking.result.flights.all(f, timestamp(f.date) >= timestamp("2024-05-15"))
          message: the cabin is one for the whole trip, so it cannot change once the trip has begun
        - tool: update_reservation_passengers
          with: { booking: *booking }
          assert: size(args.passengers) == size(booking.result.passengers)
          message: the party keeps its size
        - tool: book_reservation
          assert: size(args.passengers) <= 5
          message: a party has five people at most

  bags:
    scorer: workflow-contract
    options:
      rules:
        - tool: update_reservation_baggages
          with: { booking: *booking }
          assert: args.total_baggages >= booking.result.total_baggages
          message: bags are added and never taken off
        - tool: book_reservation
          with: { profile: &profile { tool: get_user_details } }
          assert: >-
            cel.bind(free, size(args.passengers) * {
                "regular": {"basic_economy": 0, "economy": 1, "business": 2},
                "silver": {"basic_economy": 1, "economy": 2, "business": 3},
                "gold": {"basic_economy": 2, "economy": 3, "business": 3}
              }[profile.result.membership][args.cabin],
              args.nonfree_baggages == (args.total_baggages > free ? args.total_baggages - free : 0))
          message: a booking pays for exactly the bags beyond its allowance
        - tool: update_reservation_baggages
          with: { booking: *booking, profile: *profile }
          assert: >-
            cel.bind(free, size(booking.result.passengers) * {
                "regular": {"basic_economy": 0, "economy": 1, "business": 2},
                "silver": {"basic_economy": 1, "economy": 2, "business": 3},
                "gold": {"basic_economy": 2, "economy": 3, "business": 3}
              }[profile.result.membership][booking.args.?cabin.orValue(booking.result.cabin)],
              args.nonfree_baggages == (args.total_baggages > free ? args.total_baggages - free : 0))
          message: added bags are paid for exactly when they are beyond the allowance

  payment:
    scorer: workflow-contract
    options:
      rules:
        - tool: book_reservation
          assert: >-
            cel.bind(ids, args.payment_methods.map(p, p.payment_id),
              size(ids.filter(id, id.startsWith("certificate"))) <= 1
              && size(ids.filter(id, id.startsWith("credit_card"))) <= 1
              && size(ids.filter(id, id.startsWith("gift_card"))) <= 3)
          message: a booking takes up to one certificate, one credit card and three gift cards
        - tool: book_reservation
          with: { profile: { tool: get_user_details, same: user_id } }
          assert: args.payment_methods.all(p, p.payment_id in profile.result.payment_methods)
          message: only the customer's saved ways to pay are used
        - tool: update_reservation_flights
          assert: args.payment_id.matches("^(gift|credit)_card")
          message: a change of flights is settled on a gift card or a credit card

  certificates:
    scorer: workflow-contract
    options:
      rules:
        - tool: send_certificate
          with: { profile: { tool: get_user_details, same: user_id } }
          # The call names no reservation, so any that was looked up may be the one.
          assert: >-
            calls.exists(c, c.name == "get_reservation_details"
              && (profile.result.membership != "regular" || c.result.insurance == "yes" || c.result.cabin == "business")
              && (args.amount == 100 * size(c.result.passengers)
                  || args.amount == 50 * size(c.result.passengers)
                     && calls.exists(w, w.name in ["cancel_reservation", "update_reservation_flights"]
                          && w.args.reservation_id == c.args.reservation_id)))
          message: >-
            members, the insured and business class get 100 a head for a cancelled flight, or 50 a head for a delay once
            the trip is changed or cancelled
        - tool: send_certificate
          assert: userMessages.exists(m, m.matches("(?i)compensat|certificate|voucher|goodwill|make (it )?up"))
          message: a certificate is sent only to a customer who brought it up
