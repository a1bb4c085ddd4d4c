//! Files of frame times, as capture tools and people save them.

use std::io::Read;
use std::time::Duration;

use scenes::capture::{self, Row};

fn rows(source: impl Read, app: Option<&str>) -> Result<Vec<Row>, String> {
    let mut rows = Vec::new();
    capture::read(source, app, |row| rows.push(row)).map_err(|error| error.to_string())?;
    Ok(rows)
}

fn micros(file: impl AsRef<[u8]>) -> Result<Vec<u128>, String> {
    Ok(rows(file.as_ref(), None)?.iter().map(|row| row.frame.as_micros()).collect())
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_frames() {
    let files = [
        "16.5\n8\n1033.25\n",
        "16.500,\n8,\n1033.250,\n",
        "16,5\r8\r1033,25",
        "My capture\n\n16.5 ms\n 8 \n\n1.03325e3\n\n",
        "Monday, run 2\n```\n16,5\n8\n1033,25\n```",
        "Frame time\nn,frame_ms\n1,16.5\n\u{feff}frame_ms,n\n8,2\n1033.25,3\n\u{1a}",
        "\"A title on\ntwo lines\"\n# frame_ms,n\n16.5,1\n# frame time,n\n8,2\r\n1033.25,3\r",
        "frame_ms\n16,5\n8\n1.033,25\n",
        "frame_ms\n\"16,5\"\n8\n# a note\n\"1033,25\"\n",
        "\u{feff}FRAME_MS;Display_ms\r\n16,5;16,7\r\n;\r\n8;\r\n1033,25;NA\r\n",
        "2026 run, \"final\nsep=\t\n\nn\tFrame (ms)\n1\t16.5\n2\t8\nn\tFrame (ms)\n3\t1033.25\t\t\n",
        "Application,msBetweenPresents\n\"a,b.exe\", 16.5\n\"a,b.exe\",8\n\"a,b.exe\",\"1,033.25\"\n",
    ];
    for file in files {
        assert_eq!(micros(file), Ok(vec![16_500, 8_000, 1_033_250]), "{file:?}");
        let wide = format!("\u{feff}{}", file.trim_start_matches('\u{feff}'));
        let utf16: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(micros(utf16), micros(file));
    }
    assert_eq!(micros(b"Caf\xe9,frame_ms\n\xe9,4\n"), Ok(vec![4_000]));
}

#[test]
fn a_column_called_ms_is_read_beside_frame_numbers() {
    assert_eq!(micros("frame,ms\n0,304.131554\n1,177.020433\n"), Ok(vec![304_131, 177_020]));
    for file in [
        "frame,ms\n1,16\n2,108.5\n",
        "A title\nFrame, ms\n10, 16.0\n\n20, 108.5\nTotal, 124.5\n",
        "frame,ms,\r\n0,16,\r\nframe,ms,\r\n1,\"108,5\",\r\n",
        "frame,ms\n0.0,16.0\n1.0,108.5\n",
        "frame;ms\n0;16\n1;108,5\n",
        "frame\tms\n0\t16\n1\t108.5\n",
        ",frame,ms,fps\n0,7,16,62\n1,8,108.5,9\n",
        "ms,index\n16,0\n108.5,1\n",
        // One column.
        "Frame, ms\n16\n108.5\n",
        "Frame time, ms\n16\n108.5\n",
        "\"Frame, ms\"\n16\n108.5\n",
    ] {
        assert_eq!(micros(file), Ok(vec![16_000, 108_500]), "{file:?}");
    }
    assert_eq!(micros("frame,ms\n1,16\n2,16\n3,16\n4,16\n5,16\n"), Ok(vec![16_000; 5]));
}

#[test]
fn rows_that_may_be_single_times_are_not_split_at_their_commas() {
    for heading in ["frame,ms", "Frame time, ms"] {
        for times in ["16,5 16,7 17,1 16,6 16,7", "8,1 9,3 11,2 16,7 33,3", "1,033.25 1,016.5"] {
            let message = micros(format!("{heading}\n{}", times.replace(' ', "\n"))).unwrap_err();
            assert!(message.starts_with("line 2: the comma may be"), "{times} gave {message}");
        }
    }
}

#[test]
fn a_fault_names_its_line_and_cause() {
    let faults = [
        ("frame_ms\r\n1\r\n\r\n\r\nfast\r\n", "line 5: frame time \"fast\" is not a number"),
        ("title\r1\r-2", "line 3: frame time \"-2\" is out of range"),
        ("frame_ms\n1\n\n\nfast\n2\n", "line 5: frame time \"fast\" is not a number"),
        ("frame_ms,note\r\n1,a\r\n2,\"b\r\n3,c\r\n", "line 3: a quote is not closed"),
        ("frame_ms,note\r1,a\r2,\"b\r3,c\r", "line 3: a quote is not closed"),
        ("n,frame_ms\n1,16\nframe_ms;n\n8;2\n", "line 3: frame time"),
        ("NaN\n1\n", "line 1: frame time \"NaN\" is out of range"),
        ("1x.5\n1\n", "line 1: frame time \"1x.5\" is not a number"),
        ("16.7,16.6\n", "line 1: frame time \"16.7,16.6\" is not a number"),
        ("16.7\n1,234\n", "line 2: frame time \"1,234\" has ','"),
        ("frame_ms,display_ms\n16,7,16,6\n", "line 2: the row has 4 cells, not 2"),
        ("frame_ms,display_ms\n,16.6\n", "line 2: frame time \"\" is not a number"),
        ("frame_ms,display_ms\n1,x\n", "line 2: display time \"x\" is not a number"),
        ("frame_ms,note\n1,a\n2,\"b\n3,c\n4,d", "line 3: a quote is not closed"),
        ("frame_ms,note\n2,\"b\nc\"\n4,d", "line 2: a quote is not closed"),
        ("frame,ms\n1,16\n2,17\n", "line 2: the comma may be a decimal mark"),
        ("frame,ms\n1,\n2,\n", "line 2: frame time \"\" is not a number"),
        ("frame,time\n1,16\n", "line 2: the comma may be a decimal mark"),
        ("n,dt\n\n1,16\n", "line 3: the comma may be a decimal mark"),
        ("n,frame_ms\n1,16\n2,17\nSumme,33\n", "line 4: \"Summe\" looks like a summary"),
        ("n,frame_ms\n1,16\n1% low,33\n", "line 3: \"1% low\" looks like a summary"),
        ("CPUBusy,CPUWait\n1,x\n", "line 2: frame time \"x\" is not a number"),
        ("frame_ms\n", "no frame times found"),
        ("", "no frame times found"),
    ];
    for (file, expected) in faults {
        let message = micros(file).unwrap_err();
        assert!(message.starts_with(expected), "{file:?} gave {message}");
    }
}

fn notes(file: &str) -> String {
    capture::read(file.as_bytes(), None, drop).unwrap().join("\n")
}

#[test]
fn lines_passed_over_above_a_bare_list_are_reported() {
    assert!(notes("n/a\n1\n").contains("from line 2 on"));
    assert_eq!([notes("1\n"), notes("title\nframe_ms\n1\n")], ["", ""]);
}

#[test]
fn times_that_look_like_another_unit_are_not_silently_taken_as_milliseconds() {
    for (times, unit) in [
        (["0.016", "0.017", "0.016"], "may be seconds"),
        (["0", "0.1", "0"], "may be seconds"),
        (["2.5", "0.033", "0.033"], "may be seconds"),
        (["16000", "17000", "900"], "may be microseconds"),
    ] {
        let rows = times.map(|time| format!("1,{time}\n")).concat();
        assert!(micros(format!("frame,frame_time\n{rows}")).unwrap_err().contains(unit));
        assert!(notes(&times.join("\n")).contains(unit));
        for known in ["frame,frame_ms", "SwapChainAddress,FrameTime"] {
            assert_eq!(notes(&format!("{known}\n{rows}")), "");
        }
    }
    assert_eq!(micros("frame,frame_time\n1,0.1\n2,16\n3,5000"), Ok(vec![100, 16_000, 5_000_000]));
}

#[test]
fn totals_are_left_out_and_reported() {
    for file in [
        "frame,frame_ms\n1,16\n2,17\nTotal,33\n",
        "frame_ms;note\n16\n17\n33;Grand total:\n16,5;AVG\n",
        "Application,FrameTime\nTotal War.exe,16\nTotal War.exe,17\nSum,33\n",
    ] {
        assert_eq!(micros(file), Ok(vec![16_000, 17_000]), "{file}");
        assert!(notes(file).ends_with("from line 4 on"));
    }
    for labels in [["menu", "1", "boss"], ["1", "NA", "1e3"]] {
        let rows = labels.map(|label| format!("{label},16\n")).concat();
        assert_eq!(micros(format!("scene,frame_ms\n{rows}")), Ok(vec![16_000; 3]));
    }
}

#[test]
fn a_summary_is_refused_whatever_its_label() {
    for label in ["Max", "Median", "Höchstwert", "最大", "P95", "1% low", "Std. dev."] {
        for frames in [
            "scene,frame_ms\nmenu,16\nmenu,17",
            "n,frame_ms\n1,16\n2,17",
            "when,frame_ms\n2026-01-01T10:00:00,16\n2026-01-01T10:00:01,17",
        ] {
            for rest in ["", "P99,17\n", "Total,33\n", "n,frame_ms\n1,16\n"] {
                let message = micros(format!("{frames}\n{label},17\n{rest}")).unwrap_err();
                assert!(message.starts_with(&format!("line 4: {label:?} looks like a summary")));
            }
        }
        for file in [
            format!("frame_ms,note\n16\n17\n17,{label}"),
            format!("n,scene,frame_ms\n1,menu,16\n2,menu,17\n,{label},17"),
            format!("n,frame_ms\n1,16\n2,17\n{label},17\n3,16"),
        ] {
            assert!(micros(&file).unwrap_err().contains("looks like a summary"), "{file}");
        }
    }
    for labels in ["a b Max", "Max a a", "a a Max b b", "1 2 "] {
        assert!(labelled(labels).unwrap_err().contains("looks like a summary"), "{labels}");
    }
}

fn labelled(labels: &str) -> Result<Vec<u128>, String> {
    let rows = Vec::from_iter(labels.split(' ').map(|label| format!("{label},16\n")));
    micros(format!("scene,frame_ms\n{}", rows.concat()))
}

#[test]
fn frames_with_labels_are_not_taken_for_a_summary() {
    let all_different = Vec::from_iter((0..500).map(|n| format!("shot{n}"))).join(" ");
    for labels in [
        "menu menu load boss boss",
        "update draw update draw",
        "run run jump run jump",
        "Low Low Max Max",
        "frame9 frame10 frame11",
        &format!("menu menu {all_different}"),
    ] {
        assert_eq!(labelled(labels), Ok(vec![16_000; labels.split(' ').count()]), "{labels}");
    }
}

#[test]
fn a_header_with_no_readable_column_is_told_which_can_be_read() {
    let columns = "frame_ms, MsBetweenPresents or FrameTime";
    let table = "Frame; Time (ms);Time (s);Delta\n1;0;0;8,058\n2;8,058;0,008058;8,186\n";
    let tables = [";", "\t", "|", ",", " "].map(|delimiter| table.replace(';', delimiter));
    let others = ["scene,dt\nmenu,16", "Frame, Delta\n1,16", "n,dt\n,\n1,16", "CPUBusy,n\n1,16"];
    for file in tables.iter().map(String::as_str).chain(others) {
        let message = micros(file).unwrap_err();
        assert!(message.contains(columns) && !message.contains("quote"), "{message}");
    }
    assert!(notes("fps\n60\n").contains(columns));
}

#[test]
fn a_file_in_another_format_is_told_what_can_be_read() {
    let json = |times: &str| {
        format!(r#"{{"Runs":[{{"CaptureData":{{"MsBetweenPresents":[{times}16.6]}}}}]}}"#)
    };
    let afterburner = "00, 01-02-2026 10:00:00, Hardware monitoring log v1.6\n\
        02, 01-02-2026 10:00:00, Framerate ,Frametime \n80, 01-02-2026 10:00:01, 60.000 ,16.667 \n";
    for (file, cause) in [
        (json("16.7,"), "JSON"),
        ("16.7,".repeat(300_000), "over 1 MiB"),
        ("{\n  \"MsBetweenPresents\": [\n    16.7,\n    16.6\n  ]\n}".into(), "JSON"),
        (afterburner.into(), "Afterburner"),
        ("01-02-2026 benchmark completed\n".into(), "not a number"),
    ] {
        let message = micros(file).unwrap_err();
        assert!(message.contains(cause) && message.contains("a CSV from PresentMon"), "{message}");
    }
}

#[test]
fn a_long_file_keeps_its_rows_and_line_numbers() {
    let file = format!("frame_ms\r\n{}", "16.667\r\n".repeat(20_000));
    assert_eq!(micros(&file), Ok(vec![16_667; 20_000]));
    assert!(micros(file + "?").unwrap_err().starts_with("line 20002:"));
}

#[test]
fn an_endless_row_is_refused() {
    assert!(rows(std::io::repeat(b'1'), None).unwrap_err().contains("over 1 MiB"));
    assert!(rows(std::io::repeat(b'\n'), None).is_err());
}

#[test]
fn several_programs_in_one_file_are_told_apart() {
    let file =
        "Application,MsBetweenPresents,MsBetweenDisplayChange\ndwm.exe,16,16\ngame.exe,5,0\n";
    assert!(micros(file).unwrap_err().ends_with("choose one with --app"));
    let unshown = Row { frame: Duration::from_millis(5), display: None };
    assert_eq!(rows(file.as_bytes(), Some("Game.exe")), Ok(vec![unshown]));
    assert!(rows(file.as_bytes(), Some("other")).unwrap_err().contains("\"other\""));
}

#[test]
fn one_swap_chain_is_followed_and_the_others_are_named() {
    let file = "Application,ProcessID,SwapChainAddress,FrameTime\n\
        a,1,0xA,16\na,1,0xB,7\na,2,0xA,9\na,1,0xA,17\na,1,0xB,7\n";
    assert_eq!(micros(file), Ok(vec![16_000, 17_000]));
    assert!(notes(file).contains("\"a:1:0xA\"; for the 2 rows of another, add --app \"a:1:0xB\""));
    for (app, frames) in [("a:1:0xB", 2), ("0xb", 2), ("2", 1)] {
        assert_eq!(rows(file.as_bytes(), Some(app)).unwrap().len(), frames);
    }
}

#[test]
fn a_file_follows_its_busiest_swap_chain() {
    let path = std::env::temp_dir().join(format!("timeline-{}.csv", std::process::id()));
    std::fs::write(&path, "SwapChainAddress,FrameTime\n0x0,99\n0xA,16\n0xA,17\n").unwrap();
    let mut millis = Vec::new();
    let notes = capture::read_file(&path, None, |row| millis.push(row.frame.as_millis()));
    std::fs::remove_file(path).unwrap();
    assert_eq!((millis, notes.unwrap().len()), (vec![16, 17], 1));
}

#[test]
fn each_tools_columns_give_the_same_frames_and_display_times() {
    let files = [
        "Dropped,MsBetweenPresents,MsBetweenDisplayChange\n0,10,0\n1,12,5\n0,14,32\n0,16,18",
        "CPUBusy,CPUWait,DisplayedTime\n9,1,32\n12,0,0\n4,10,18\n15.5,0.5,99",
        "FrameTime,CPUBusy,CPUWait,DisplayedTime\n10,1,1,32\n12,1,1,NA\n14,1,1,18\n16,1,1,99",
        // OCAT on two GPUs.
        "MsBetweenPresents,MsBetweenDisplayChange,Motherboard,GPU #,GPU,Core,Memory,GPU Memory (MB)\n\
         10,0,Board,2,One,1500,7000,8192,Two,1100,0,128\n12,0\n14,32\n16,18",
        "FrameTime,DisplayedTime\n10,32\n12,NA\n14,18\n16,99",
        // Generated frames: with no time, with presents of their own, and sharing the game's.
        "FrameType,FrameTime,DisplayedTime\nApplication,10,20\nAMD AFMF,NA,12\nApplication,12,NA\n\
         Application,14,9\nAMD AFMF,0,9\nApplication,16,9",
        "FrameType,TimeInQPC,MsBetweenPresents,MsBetweenDisplayChange\nApplication,10,10,NA\n\
         Intel XeSS-FG,15,5,16\nApplication,22,7,NA\nApplication,36,14,16\n\
         AMD AFMF,52,16,9\nApplication,52,16,9",
    ];
    let expected =
        [(10, None), (12, None), (14, Some(32)), (16, Some(18))].map(|(frame, shown)| Row {
            frame: Duration::from_millis(frame),
            display: shown.map(Duration::from_millis),
        });
    for file in files {
        assert_eq!(rows(file.as_bytes(), None), Ok(expected.to_vec()), "{file}");
    }
}

#[test]
fn a_mangohud_log_is_read_in_either_unit_and_an_interval_is_reported() {
    let log = |rows: &str| format!("os,cpu\nLinux,8 cores\nfps,frametime,elapsed\n{rows}");
    for file in ["50,20,5000000\n40,25,30000000", "50,20000,5000000\n40,25000,30000000"].map(log) {
        assert_eq!((micros(&file), notes(&file)), (Ok(vec![20_000, 25_000]), String::new()));
    }
    assert!(notes(&log("50,20,0\n40,25,100000000")).contains("25% of `elapsed`"));
    assert!(notes(&log("50,20,0\n50,20,10000000")).contains("200% of `elapsed`"));
}
