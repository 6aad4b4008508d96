export const STYLE = { family: "helvetica", size: 10, color: 0 };

// One model-written sentence in each script.
export const LEFT_TO_RIGHT = {
  Latin: "Zażółć gęślą jaźń, Tiếng Việt, AVATAR (baffling) \\ fjord",
  Greek: "Η παραγγελία σας στάλθηκε σήμερα",
  Cyrillic: "Ваше замовлення вже надіслано, қазақша",
  Armenian: "Ձեր պատվերն ուղարկված է",
  Georgian: "თქვენი შეკვეთა გაიგზავნა",
  Ethiopic: "ትዕዛዝዎ ዛሬ ተልኳል።",
  Devanagari: "किताब प्रिंट क्षत्रिय श्रृंखला कार्यक्रम हिन्दी।",
  Bengali: "আপনার বইটি কৌশলে প্রিন্ট করা হয়েছে।",
  Gurmukhi: "ਤੁਹਾਡੀ ਕਿਤਾਬ ਪ੍ਰਿੰਟ ਹੋ ਗਈ ਹੈ",
  Gujarati: "તમારું પુસ્તક પ્રિન્ટ થયું છે",
  Odia: "ଆପଣଙ୍କ ବହି ପ୍ରିଣ୍ଟ ହୋଇଛି",
  Tamil: "உங்கள் புத்தகம் கொடுக்கப்பட்டது",
  Telugu: "మీ పుస్తకం ముద్రించబడింది స్త్రీ",
  Kannada: "ನಿಮ್ಮ ಪುಸ್ತಕ ಮುದ್ರಿಸಲಾಗಿದೆ",
  Malayalam: "നിങ്ങളുടെ പുസ്തകം പ്രിന്റ് ചെയ്തു",
  Sinhala: "ඔබේ පොත මුද්‍රණය කෙරිණි",
  Thai: "น้ำดื่มที่นี่ราคาถูก ผู้ใหญ่ปั่นจักรยาน",
  Lao: "ນ້ຳດື່ມຢູ່ບ່ອນນີ້ລາຄາຖືກ",
  Khmer: "សៀវភៅរបស់អ្នកត្រូវបានបោះពុម្ព",
  Burmese: "သင့်စာအုပ်ကို ပုံနှိပ်ပြီးကြောင်း မင်္ဂလာပါ",
  Chinese: "他说：“仓库库存已经更新……”",
  Japanese: "倉庫の在庫を「本日」更新しました。",
  Korean: "창고 재고를 오늘 갱신했습니다",
  Symbols: "∑ ∀ ⊂ ⇒ ✓ ☐ ★ ♞ ₹ ① 𝒜 ⌘",
  Emoji: "✅ 🚀 ❤️ 👍🏽 👩‍💻 🇯🇵 1️⃣ ⚠️",
};

export const RIGHT_TO_LEFT = {
  Arabic: "تم شحن الطلب إلى العميل بلا تأخير",
  Vowelled: "كَتَبَ الطَّالِبُ الدَّرْسَ",
  Persian: "سفارش شما فردا فرستاده می‌شود",
  Urdu: "آپ کی کتاب بھیج دی گئی ہے",
  Hebrew: "ההזמנה שלך נשלחה היום",
  Pointed: "שָׁלוֹם עֲלֵיכֶם",
  Thaana: "ދިވެހި ބަސް",
};

export const SAMPLES = { ...LEFT_TO_RIGHT, ...RIGHT_TO_LEFT };
