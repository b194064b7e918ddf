# A UCI engine that plays 2. d4 c5 after 1. e3 b6. Then it thinks until there is a file named `resign`, and removes it.
while read -r line; do
    case $line in
    uci) echo uciok ;;
    isready) echo readyok ;;
    quit) exit ;;
    position*) last=${line##* } ;;
    go*)
        case $last in
        b7b6) printf 'info depth 7 score cp 35 pv d2d4 c7c5\nbestmove d2d4\n' ;;
        d2d4) printf 'info depth 5 score cp 20 pv c7c5 a1a8\nbestmove c7c5\n' ;;
        *)
            until rm resign 2>/dev/null; do sleep 0.1; done
            echo bestmove resign
            ;;
        esac
        ;;
    esac
done
